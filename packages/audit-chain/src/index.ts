export { type Appended, type AppendOptions, appendEvent, type NewEvent } from "./append";
export { type Chain, chainOfFile, chainOfRun, checkId, fileOf } from "./chain";
export { type Envelope, openEnvelope, type Statement, signStatement } from "./envelope";
export { type ChainEvent, hashOf, RUN_KINDS } from "./event";
export { appendToJournal, type Journal, readJournal, segmentsOf, verifyJournal } from "./journal";
export { type JsonReading, readJson } from "./json";
export { readEvents } from "./lines";
export { sealChain, verifySealed } from "./seal";
export { type Verification, verifyChain } from "./verify";
