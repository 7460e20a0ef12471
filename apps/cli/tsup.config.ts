import { appConfig, CLI_PARTS } from "../../scripts/tsup.app";

export default appConfig(
  { main: "src/main.ts", hook: "../hook/src/main.ts" },
  { apiClients: true, ownParts: CLI_PARTS },
);
