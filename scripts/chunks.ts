/**
 * Node takes about 0.3 ms to load a file, however small it is. Left alone, the bundler cuts a report's code into
 * 45 files, one for each set of commands that shares some. So the code of the runs that must start quickly
 * is grouped by which of those runs use it, and by nothing else.
 */
import { resolve } from 'node:path'
import { normalizePath } from 'vite'

const QUICK_RUNS = {
  hooks: ['hosts/claude-hooks/main.ts'],
  usage: ['hosts/cli/main.ts', 'hosts/cli/commands/usage.ts', 'hosts/cli/usage-text.ts'],
  report: ['hosts/cli/main.ts', 'hosts/cli/commands/report.ts', 'report/markdown.ts'],
  ingest: ['engine/import/ingest.ts'],
}

/** These groups are so small that loading them needlessly is quicker than loading each from a file of its own. */
const JOINED: Record<string, string> = {
  'hooks-report-ingest': 'hooks-usage-report-ingest',
  'hooks-usage-report': 'hooks-usage-report-ingest',
  'report-ingest': 'usage-report-ingest',
  'usage-report': 'usage-report-ingest',
}

interface ModuleGraph {
  getModuleInfo(id: string): { importedIds: string[] } | null
}

/** The modules that these files load at once, without those that they load on demand. */
function loadedBy(files: string[], graph: ModuleGraph): Set<string> {
  const loaded = new Set(files.map((file) => normalizePath(resolve('src/main', file))))
  for (const id of loaded)
    for (const imported of graph.getModuleInfo(id)!.importedIds)
      if (graph.getModuleInfo(imported)) loaded.add(imported)
  return loaded
}

let runs: [name: string, modules: Set<string>][] | undefined

export function chunkByUse(id: string, graph: ModuleGraph): string | undefined {
  // A host's own code acts as soon as it is loaded, so it must not share a file with what other hosts load.
  if (/[/\\](?:src[/\\]main[/\\]hosts|commander)[/\\]/.test(id)) return undefined
  runs ??= Object.entries(QUICK_RUNS).map(([name, files]) => [name, loadedBy(files, graph)])
  const users = runs.flatMap(([name, modules]) => (modules.has(id) ? name : [])).join('-')
  return JOINED[users] ?? (users || undefined)
}
