export { shellWord } from "./command";
export {
  EMPTY_STATE,
  type Facts,
  type Judgement,
  type Note,
  type SessionEvent,
  type State,
  type Statement,
  type Step,
  type Transition,
} from "./decide/state";
export { transition } from "./decide/transition";
export { type Handoff, requestHandoff } from "./handoff-request";
export { type HookCall, runHook } from "./hook";
