import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'
import { chunkByUse } from './scripts/chunks.ts'
import { workerBuild } from './scripts/worker-build.ts'

export default defineConfig({
  main: {
    plugins: [workerBuild('src/main/engine/import/worker.ts')],
    build: {
      // Plain Node runs every entry but the first.
      target: 'node22.15',
      rolldownOptions: {
        input: {
          desktop: 'src/main/hosts/desktop/main.ts',
          cli: 'src/main/hosts/cli/main.ts',
          'claude-hooks': 'src/main/hosts/claude-hooks/main.ts',
          archiver: 'src/main/hosts/claude-hooks/archiver.ts',
        },
        // CommonJS starts sooner. One flat folder, so that any chunk finds the worker beside it.
        output: {
          format: 'cjs',
          // Every run reads all the text of the files that it loads. Names stay, for stack traces and profiles.
          minify: { compress: false, mangle: false },
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name]-[hash].cjs',
          codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkByUse }] },
        },
      },
    },
  },
  renderer: {
    plugins: [vue()],
    // The browser host serves this build too.
    build: {
      target: 'es2022',
      cssTarget: ['chrome123', 'firefox140', 'safari17.5'],
      minify: true,
      assetsInlineLimit: 0,
      license: { fileName: 'licenses.md' },
      chunkSizeWarningLimit: 800,
    },
  },
})
