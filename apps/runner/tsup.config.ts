import { appConfig, RUNNER_PARTS } from "../../scripts/tsup.app";

export default appConfig({ main: "src/main.ts" }, { ownParts: RUNNER_PARTS });
