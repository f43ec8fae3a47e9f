/** The sizes put the changes, the figures and the trend on the first printed page. */
export const STYLE = `
:root { color-scheme: light; --ink: #1b1f24; --soft: #59626d; --line: #dfe3e8; --accent: #0b6e8a; --act: #bd2d2d }
* { box-sizing: border-box; margin: 0; print-color-adjust: exact }
body { max-width: 54rem; margin: 0 auto; padding: 2.5rem 1.5rem; color: var(--ink); background: #fff; word-break: keep-all; overflow-wrap: anywhere;
  font: .875rem/1.5 Inter, system-ui, 'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', sans-serif; font-variant-numeric: tabular-nums }
h1 { font-size: 1.5rem; letter-spacing: -.02em }
h2, thead th { font-size: .8125rem; font-weight: 600 }
h2 { margin-bottom: .375rem; padding-bottom: .25rem; border-bottom: 1px solid var(--line) }
section { margin-top: 1.5rem; break-inside: avoid; min-width: 0 }
small, .soft, thead th + th { color: var(--soft); font-weight: 400 }
small { font-size: .75rem }
.summary { margin: 1rem 0 .5rem; font-size: 1.0625rem }
.figures { display: grid; grid-template-columns: repeat(4, 1fr); border: 1px solid var(--line); border-radius: .5rem }
.figures > div { padding: .75rem 1rem }
.figures > div + div { border-left: 1px solid var(--line) }
.figures b { font-size: 1.375rem; font-weight: 600 }
.pair { display: grid; grid-template-columns: 1fr 1fr; column-gap: 2rem }
table { width: 100%; border-collapse: collapse }
th, td { padding: .2rem 0 .2rem .75rem; text-align: right; white-space: nowrap; vertical-align: top }
th:first-child, td.note { text-align: left; white-space: normal }
th:first-child { padding-left: 0 }
tbody th { font-weight: 400 }
thead th { padding-top: 0; border-bottom: 1px solid var(--line) }
.share { background: linear-gradient(#dcedf2, #dcedf2) left / var(--share) 80% no-repeat }
svg { display: block; width: 100%; font-size: 12px; text-anchor: middle }
svg rect { fill: var(--accent) }
svg .gap { fill: none; stroke: #b5bcc4; stroke-dasharray: 3 3 }
svg .soft { fill: var(--soft) }
ol, ul { padding: 0; list-style: none }
ol li + li { margin-top: .375rem }
.act { color: var(--act) }
.failure { display: grid; grid-template-columns: 5rem 1fr auto; gap: .75rem }
.change { display: grid; grid-template-columns: 1fr 1fr; gap: .25rem 2rem; padding: .375rem 0 }
h3 { display: flex; justify-content: space-between; gap: 1rem; font-size: .9375rem }
h3 span { color: var(--accent); white-space: nowrap }
pre { margin-top: .25rem; padding: .25rem .5rem; border-radius: .25rem; background: #f3f5f7; font-size: .75rem; white-space: pre-wrap }
.weeks { overflow-x: auto; font-size: .75rem }
.weeks :is(th, td):not(:first-child) { padding: .2rem .25rem }
.weeks th:first-child { min-width: 8rem }
.weeks thead td { border-bottom: 1px solid var(--line) }
.weeks .note { min-width: 5rem; color: var(--soft) }
.level { --wash: #dcedf2; background: linear-gradient(0deg, var(--wash) var(--level), transparent 0) right / calc(100% - 3px) 90% no-repeat }
.habit .level { --wash: #fbecd0 }
.better .note { color: #1a7040; font-weight: 600 }
.worse .note { color: var(--act); font-weight: 600 }
footer { margin-top: 1.5rem }
@media (max-width: 36rem) { .pair, .change { display: block } .figures { grid-template-columns: 1fr 1fr } }
@page { margin: 12mm 14mm }
@media print { html { font-size: 12px } body { max-width: none; padding: 0 } section { margin-top: 1rem } }
`
