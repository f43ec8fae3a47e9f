/**
 * Builds the worker apart from the other entries, as one file. A call from one file of a build into another goes through a
 * getter, which V8 cannot inline, and an import makes millions of such calls.
 */
import { build, type Plugin, type ResolvedConfig } from 'vite'

export function workerBuild(entry: string): Plugin {
  let main: ResolvedConfig
  return {
    name: 'worker-build',
    configResolved: (config) => void (main = config),
    async writeBundle() {
      const { target, outDir, rolldownOptions } = main.build
      await build({
        configFile: false,
        publicDir: false,
        logLevel: main.logLevel,
        ssr: { noExternal: true },
        build: {
          ssr: entry,
          target,
          outDir,
          emptyOutDir: false,
          rolldownOptions: {
            external: rolldownOptions.external,
            output: { format: 'cjs', entryFileNames: '[name].cjs', codeSplitting: false },
          },
        },
      })
    },
  }
}
