import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    outDir: 'target/classes/designer',
    emptyOutDir: true,
    // The first to know light-dark(), on which the themes rest.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    // The licences of the libraries that the page bundles go with it.
    license: { fileName: 'licences.md' },
    chunkSizeWarningLimit: 2000,
    // The libraries say "use client", which means nothing in a page that no server renders.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  // For `npm run dev`, beside a server on its default port.
  server: { proxy: { '/api': 'http://127.0.0.1:8192' } },
});
