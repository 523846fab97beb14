import { test as base, expect } from '@playwright/test';
import { designerIn } from './designer';
import { startServer, type Server } from './server';

export { expect };

/** Every test also fails if the page throws, breaks its content policy, or asks for anything but the server. */
export const test = base.extend<
  { designer: ReturnType<typeof designerIn> },
  { server: Server; homeFiles: Record<string, string> }
>({
  homeFiles: [{}, { scope: 'worker', option: true }],
  server: [
    async ({ homeFiles }, use) => {
      const server = await startServer(homeFiles);
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  designer: [
    async ({ page, server }, use, info) => {
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
      page.on('console', (message) => {
        // The browser also logs each refusal by the server, which the page shows to the user.
        if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
          faults.push(message.text());
      });
      page.on('request', (request) => {
        if (
          !request
            .url()
            .replace(/^blob:/, '')
            .startsWith(server.url)
        )
          faults.push(`Asked for ${request.url()}`);
      });
      await use(designerIn(page, server));
      if (info.status !== info.expectedStatus) console.error(server.log());
      await page.goto('about:blank');
      await server.clear();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
