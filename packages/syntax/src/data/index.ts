export { type ModuleExports, readExports } from "./exports";
export { Opaque } from "./values";
