import { defineConfig } from '@playwright/test';
import { execFileSync } from 'node:child_process';

// The system's own, so that nothing is downloaded. CHROMIUM names another.
const chromium = process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();

export default defineConfig({
  outputDir: 'target/results',
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: {
      executablePath: chromium,
      // No name resolves, so neither the page nor the browser itself can reach past loopback.
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server'],
    },
  },
  projects: [
    { name: 'tests', testMatch: '*.spec.ts' },
    { name: 'screenshots', testMatch: 'tools/screenshots.ts' },
    { name: 'benchmark', testMatch: 'tools/benchmark.ts' },
  ],
});
