export * from "./parity";
