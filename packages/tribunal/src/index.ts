export type * from "./results";
