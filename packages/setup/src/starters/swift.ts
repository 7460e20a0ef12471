import type { Starter } from "./starter";

export const swift: Starter = {
  title: "Swift",
  signs: /\.(?:swift|xcodeproj|xcworkspace)$/,
  registry: String.raw`scope:
  languages: [swift]
  excludePaths: ["**/{Pods,Carthage,.build,DerivedData,Generated}/**", "**/*.{generated,pb}.swift"]
rules:
  - id: SWIFT-UNWRAP
    title: Outside tests, a value that can be missing or mistyped at run time is not forced with !, as! or try!
  - id: SWIFT-ERRORS
    title: A failure that the caller or the user needs is not dropped by try? or an empty catch
  - id: SWIFT-CYCLES
    title: A stored closure or a delegate does not hold its owner strongly
  - id: SWIFT-MAIN-ACTOR
    title: The interface is updated on the main actor, and no slow work runs there
  - id: SWIFT-SHARED-STATE
    title: Mutable state that tasks share is behind an actor or a lock, and each unchecked Sendable says which
  - id: SWIFT-CONTINUATIONS
    title: A continuation or completion handler is called exactly once on every path
  - id: SWIFT-SECRETS
    title: Credentials are kept in the Keychain, and never in the code, UserDefaults or a log
  - id: SWIFT-TESTS
    title: New behaviour and bug fixes come with a test that would fail without them
  - id: SWIFT-ACCESS
    title: A declaration has the narrowest access that its callers need
    severity: suggestion
  - id: SWIFT-PLACEHOLDER
    title: No unfinished body is left to crash at run time
    pattern: '\bfatalError\("(?i:todo|fixme|implement me)'
`,
};
