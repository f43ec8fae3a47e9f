import { TERMS } from '../../../../shared/text/terms.ts'
import { findProject } from '../../../queries/projects.ts'
import { search } from '../../../queries/search.ts'
import { ask, type CommonOptions } from '../history.ts'
import { plainLine, print, printJson, style } from '../terminal.ts'

export async function run(
  options: CommonOptions & { project?: string; limit?: number },
  words: string[],
): Promise<void> {
  const { json, project, limit = json ? 200 : 20 } = options
  const { answer, format } = await ask(options, 'analysis', (scope) =>
    search(scope, { text: words.join(' '), limit, project: project && findProject(scope, project) }),
  )
  const hits = answer.hits.slice(0, limit)
  const more = answer.next !== null || answer.hits.length > limit
  if (json) return printJson({ hits, more })

  const terms = TERMS[format.language]
  if (!hits.length) return print(terms.nothingFound)
  for (const [id, own] of Map.groupBy(hits, (hit) => hit.sessionId)) {
    const { title, projectName, time } = own[0]!
    print(
      `${style('bold', plainLine(`${id.slice(0, 8)} ${title}`))} ${style('dim', plainLine(`${projectName} · ${format.date(time)}`))}`,
    )
    for (const { kind, snippet } of own)
      print(`  ${style('dim', `${terms.hitKinds[kind]}:`)} ${plainLine(snippet)}`)
  }
  if (more) print(style('dim', '… (--limit)'))
}
