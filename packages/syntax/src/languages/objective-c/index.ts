import type { Language } from "../../language";
import { cpp } from "../cpp";
import { mockClaims } from "./ocmock";
import { prepare, repair } from "./respell";
import { shapes } from "./shapes";
import { specClaims, specSite } from "./specs";
import { skipOf, xctestClaims, xctestSite } from "./xctest";

export const objectiveC: Language = {
  ...cpp,
  ids: ["objective-c"],
  // No grammar knows Objective-C++, so a file is read as whichever half it has more of.
  grammars: (path) => (path.endsWith(".mm") ? ["objc", "cpp"] : ["objc"]),
  prepare,
  repair,
  shapes,
  testHint: /\bXCTAssert|:\s{0,8}XCTestCase\b|^(?:SpecBegin|SPEC_BEGIN|QuickSpecBegin)\(/m,
  siteOf: (node, parent) => xctestSite(node, parent) ?? specSite(node) ?? cpp.siteOf(node, parent),
  skipOf: (node) => skipOf(node) ?? cpp.skipOf(node),
  claimsOf: (node) => xctestClaims(node) ?? mockClaims(node) ?? specClaims(node) ?? cpp.claimsOf(node),
};
