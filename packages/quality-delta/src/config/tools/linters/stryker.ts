import { json, yaml } from "../../formats/data";
import { exemptions, floor } from "../../settings/rules";
import { defineTool } from "../../settings/tool";

const at = ["stryker-config"];

export const strykerNet = defineTool({
  name: "Stryker.NET",
  sources: [
    { name: /^stryker-config[\w.-]{0,40}\.json$/, format: json, at },
    { name: /^stryker-config[\w.-]{0,40}\.ya?ml$/, format: yaml, at },
  ],
  rules: [
    floor("thresholds.break"),
    floor("thresholds.low", { unset: 60 }),
    floor("thresholds.high", { unset: 80 }),
    exemptions("ignore-mutations"),
    exemptions("ignore-methods"),
  ],
});
