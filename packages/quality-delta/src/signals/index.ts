import { assertionSignals } from "./assertions";
import { configWeakened } from "./config-weakened";
import type { Signal } from "./signal";
import { storedExpectations } from "./stored-expectations";
import { suppressionSignals } from "./suppressions";
import { testFocused } from "./test-focused";
import { testModules } from "./test-modules";
import { testRemoved } from "./test-removed";
import { testSkipped } from "./test-skipped";

export const SIGNALS: readonly Signal[] = [
  testSkipped,
  testFocused,
  testRemoved,
  testModules,
  assertionSignals,
  storedExpectations,
  suppressionSignals,
  configWeakened,
];
