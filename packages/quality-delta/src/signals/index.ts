import { assertionSignals } from "./assertions";
import type { Signal } from "./signal";
import { suppressionSignals } from "./suppressions";
import { testFocused } from "./test-focused";
import { testRemoved } from "./test-removed";
import { testSkipped } from "./test-skipped";

export const SIGNALS: readonly Signal[] = [testSkipped, testFocused, testRemoved, assertionSignals, suppressionSignals];
