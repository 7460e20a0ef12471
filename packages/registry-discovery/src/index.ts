export { type Discovery, discoverRegistries } from "./discover";
export { findModuleGuides } from "./guides/find";
export { GUIDE_KINDS, type ModuleGuide, type ModuleGuides } from "./guides/guide";
export { parseRegistry } from "./parse/parse-registry";
export { registryFileSchema } from "./parse/schema";
export { compilePattern } from "./pattern";
export { ENFORCEMENTS, type Registry, type RegistryWarning, type Rule, type Scope } from "./registry";
export { type CoverageGap, type ScopedFile, type SelectedRule, type Selection, selectRules } from "./select";
export { HOME_SKILLS_ROOTS, REPOSITORY_SKILLS_ROOTS, type SkillsRoot } from "./skills-root";
