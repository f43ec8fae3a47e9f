/** Sized so that a busy week fills one printed page, with the reconciliation after it. */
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
.summary { margin-top: 1rem; font-size: 1.0625rem }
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
footer { margin-top: 1.5rem }
@media (max-width: 36rem) { .pair { display: block } .figures { grid-template-columns: 1fr 1fr } }
@page { margin: 12mm 14mm }
@media print { html { font-size: 12px } body { max-width: none; padding: 0 } section { margin-top: 1rem } }
`
