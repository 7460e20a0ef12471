/** The two colours of the chart are an orange and a blue that differ in lightness too, so they survive grey print. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --soft: #586274; --rule: #dde1e8;
  --code: #f5f6f8; --blocking: #a33800; --other: #5a98d2; --tint: #fdeee4; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #10141b; --card: #191f29; --ink: #e7ebf1; --soft: #a0aabb; --rule: #303949;
    --code: #121720; --blocking: #ffb070; --other: #3f7ab5; --tint: #38271b; }
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; }
main { max-width: 1000px; margin: auto; padding: 48px 24px; }
h1 { font-size: clamp(24px, 5vw, 36px); line-height: 1.2; letter-spacing: -.02em; margin: 6px 0 10px; }
h2 { font-size: 20px; margin: 40px 0 12px; }
h3 { font-size: 16px; }
code { font: 13px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
ul { padding: 0; list-style: none; }
footer { margin-top: 32px; }
.eyebrow { color: var(--soft); font-weight: 600; }
.lead { margin-bottom: 4px; }
.note { color: var(--soft); font-size: 13px; font-weight: 400; }
.note code { font-size: 12px; }
.alarm { color: var(--blocking); font-weight: 600; }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; padding: 18px 20px; }
section > * + .card, section > .card + .note { margin-top: 12px; }
.figures { display: grid; grid-template-columns: repeat(4, 1fr); gap: 12px; margin-top: 28px; }
.figures a { display: grid; color: inherit; text-decoration: none; font-size: 14px; padding: 14px 18px; }
.figures b { font-size: 28px; line-height: 1.3; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 18px; margin-bottom: 24px; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; }
.blocking { fill: var(--blocking); background: var(--blocking); }
.other { fill: var(--other); background: var(--other); }
.row { display: grid; grid-template-columns: 220px minmax(0, 1fr); gap: 8px; font-size: 14px; }
.row b, .row .note { display: block; }
.kind { margin-top: 16px; }
.plot { position: relative; padding: 0 14px 0 40px; }
.scale { position: absolute; top: -8px; left: 0; width: 34px; height: 176px; display: flex; flex-direction: column;
  justify-content: space-between; align-items: end; color: var(--soft); font-size: 11px; white-space: nowrap; }
.kind .scale { height: auto; }
svg { display: block; width: 100%; overflow: visible; }
line { stroke: var(--rule); }
.bars { height: 160px; box-shadow: 0 1px var(--soft); }
.bars line { stroke-dasharray: 2 3; }
.kind .bars { height: 42px; }
.kind .half { display: none; }
.axis { height: 24px; fill: var(--soft); font-size: 11px; text-anchor: middle; }
.axis line { stroke: var(--soft); }
summary { margin-top: 12px; color: var(--soft); font-size: 13px; cursor: pointer; }
table { width: 100%; margin-top: 8px; border-collapse: collapse; font-size: 13px; }
th, td { padding: 6px 14px 6px 0; border-top: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { overflow-wrap: normal; }
tbody th { font-weight: 400; min-width: 7em; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.inline { display: flex; flex-wrap: wrap; gap: 0 16px; }
.finding, .finding ~ .note { margin-top: 14px; }
.finding p { font-size: 14px; }
.tag { background: var(--tint); color: var(--blocking); border-radius: 4px; padding: 2px 7px; margin-right: 4px;
  font-size: 12px; font-weight: 600; }
.excerpt { margin-top: 6px; padding: 6px 12px; background: var(--code); border: 1px solid var(--rule); border-radius: 6px; }
.place, .place code, .line span { color: var(--soft); font-size: 12px; }
.line { display: grid; grid-template-columns: 40px minmax(0, 1fr); align-items: baseline; margin-top: 3px; }
.line code { white-space: pre-wrap; }
.command { user-select: all; -webkit-user-select: all; }
.group + .group { margin-top: 18px; }
.entries li { display: grid; grid-template-columns: 130px minmax(0, 1fr); gap: 2px 12px; margin-top: 8px;
  padding-top: 8px; border-top: 1px solid var(--rule); font-size: 14px; }
.entries span.note { display: block; }
@media (max-width: 680px) {
  main { padding: 24px 12px; }
  .card { padding: 14px; }
  .figures { grid-template-columns: 1fr 1fr; }
  .row, .entries li { grid-template-columns: minmax(0, 1fr); }
  .row b, .row .note, .entries span.note { display: inline; }
  .row b { margin-right: 8px; }
  .row { gap: 12px; }
  .finding bdi, .command { display: block; margin-top: 4px; }
  .line { grid-template-columns: 34px minmax(0, 1fr); }
  .line code { font-size: 12px; }
  .row > :empty, .minor { display: none; }
  th, td { padding-right: 6px; font-size: 11px; }
}
@media print {
  :root { color-scheme: light; --page: #fff; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  main { padding: 0; }
  h2, h3, h3 + .note { break-after: avoid; }
  .row, .finding, .figures, li, tr { break-inside: avoid; }
  details:not([open]) { display: none; }
}
`;
