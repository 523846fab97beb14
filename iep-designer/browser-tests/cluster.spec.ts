import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unusedDomain } from './support/domain';
import { carousel, ROOT, startServer } from './support/server';
import { expect, test } from './support/test';

const FLEET = join(ROOT, 'samples/fleet');

test('the cluster page follows an agent from a drained node to another', async ({ browser }) => {
  test.setTimeout(180_000);
  const keys = mkdtempSync(join(tmpdir(), 'carousel-'));
  carousel('cluster', 'keygen', join(keys, 'fleet.key'));
  const joining = [`--dds-domain=${await unusedDomain()}`, `--cluster-key=${join(keys, 'fleet.key')}`];
  const nodes = await Promise.all(['north', 'south'].map((name) => startServer({}, ...joining, `--node=${name}`)));
  const page = await browser.newPage();
  try {
    const [north] = nodes;
    const succeed = (...command) => expect(carousel(...command, '--home', north.home).status).toBe(0);
    const row = (table, text) => page.getByRole('table', { name: table }).getByRole('row', { name: text });
    await page.goto(`${north.url}#token=${north.token}`);
    await page.getByRole('link', { name: 'Cluster' }).click();
    await expect(page.getByText('No agents yet')).toBeVisible();

    succeed('types', 'define', join(FLEET, 'types.xml'));
    succeed('cluster', 'apply', join(FLEET, 'cluster.xml'));

    const flow = page.getByRole('img', { name: 'How events flow' });
    await expect(flow.locator('g', { hasText: 'speeding' })).toContainText('running on south');
    await expect(page.getByRole('listitem', { name: 'south' })).toContainText('speeding');
    await expect(row('Agents', /^dispatch/)).toContainText('north, by name');
    await expect(row('Topics', /^Alert/)).toContainText('Alert (vehicle varchar, reading bigint, problem varchar)');

    await north.call('PUT', '/cluster/drained/south');

    await expect(page.getByRole('listitem', { name: 'south' })).toContainText('up, drained');
    await expect(flow.locator('g', { hasText: 'speeding' })).toContainText('running on north');
    await expect(row('Gaps', /^speeding/)).toContainText('It ran on both south and north');
  } finally {
    await page.close();
    await Promise.all(nodes.map((node) => node.stop()));
    rmSync(keys, { recursive: true });
  }
});

test('a server that is no node offers no cluster, and its page says how to get one', async ({ page, server }) => {
  await page.goto(`${server.url}#token=${server.token}`);
  await expect(page.getByText('Nothing is deployed.')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Cluster' })).toHaveCount(0);

  await page.goto(`${server.url}#cluster`);

  await expect(page.getByRole('alert')).toContainText('start it with --dds-domain and --node');
});
