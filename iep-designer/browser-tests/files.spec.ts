import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WEIGHTS, weightsWith } from './support/projects';
import { carousel, ROOT } from './support/server';
import { expect, test } from './support/test';

async function lengthenWindow(designer) {
  await designer.box('Recent').click();
  await designer.field('Size').fill('2h');
}

test('a small edit is a small diff, also in a file from Windows', async ({ designer, server }) => {
  const fromWindows = (files) => `\uFEFF${files['graph.xml'].replaceAll('\n', '\r\n')}`;
  await designer.open('weights', { ...WEIGHTS, 'graph.xml': fromWindows(WEIGHTS) });
  await lengthenWindow(designer);
  await designer.save();
  expect(server.read('weights', 'graph.xml')).toBe(fromWindows(weightsWith('1h', '2h')));
  expect(server.read('weights', 'assembly.xml')).toBe(WEIGHTS['assembly.xml']);
});

test('a draft survives a reload, and never overwrites a change on disk', async ({ page, designer, server }) => {
  await designer.open('weights', WEIGHTS);
  await lengthenWindow(designer);
  const theirs = weightsWith('The union', 'The airline');
  server.write('weights', theirs);
  await page.reload();
  await designer.box('Recent').click();
  await expect(designer.field('Size')).toHaveValue('2h');

  await designer.button('Save').click();
  await expect(designer.dialog).toContainText('graph.xml has changed on disk');
  expect(server.read('weights', 'graph.xml')).toBe(theirs['graph.xml']);
  await designer.button('Save the text shown').click();
  await expect(designer.button('Saved')).toBeVisible();
  expect(server.read('weights', 'graph.xml')).toBe(theirs['graph.xml'].replace('1h', '2h'));
});

test('where both changed a line, the user chooses', async ({ designer, server }) => {
  await designer.open('weights', WEIGHTS);
  await designer.box('Bags').click();
  await designer.field('Type of column 2').selectOption('double');
  await lengthenWindow(designer);
  const theirs = weightsWith('1h', '3h');
  server.write('weights', theirs);
  await designer.button('Save').click();
  await designer.button('Take the disk’s').last().click();
  await designer.button('Save the text shown').click();
  await expect(designer.button('Saved')).toBeVisible();
  expect(server.read('weights', 'graph.xml')).toBe(theirs['graph.xml'].replace('integer', 'double'));
});

test('the XML view and the canvas show one text, and broken XML says where', async ({ page, designer }) => {
  const { tab } = designer;
  await designer.open('weights', WEIGHTS);
  await lengthenWindow(designer);
  await tab('XML').click();
  await expect(page.getByRole('textbox', { name: 'graph.xml' })).toContainText('size="2h"');
  await page.keyboard.insertText('<merge name="Both" input="Bags Heavy"');
  await tab('Problems').click();
  await expect(designer.panel).toContainText('graph.xml:17');
  await tab('Canvas').click();
  await designer.button('Open graph.xml').click();
  await expect(page.locator('.cm-activeLine')).toContainText('<merge name="Both"');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+End');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.insertText('<merge name="Both" input="Heavy"/>');
  await tab('Canvas').click();
  await expect(designer.wire('Heavy', 'Both')).toBeAttached();
});

test('an .iep opens as a project that checks', async ({ designer, server }) => {
  await designer.signIn();
  await designer.upload(
    designer.button('Open an .iep, a graph or a zip'),
    join(ROOT, 'scenarios/iep/heavy-bags/Bags.iep'),
  );
  await designer.button('Create').click();
  await designer.expectProblems(0);
  expect(await designer.boxes.count()).toBeGreaterThan(2);
  expect(carousel('check', server.pathOf('hall.Bags_iep'))).toMatchObject({ status: 0, stderr: '' });
});

test('the picture, the zip and the WSDL are those of the draft', async ({ page, designer, server }) => {
  const { button, download } = designer;
  await designer.open('weights', WEIGHTS);
  await designer.box('Bags').click();
  await designer.field('Name of column 1').fill('label');
  await designer.box('Heavy').click();
  await designer.query.fill('SELECT label FROM Bags');
  await designer.field('Name').fill('Labelled');

  await designer.box('soap:/services/bags').click();
  await button('See the WSDL').click();
  expect(readFileSync(await download(button('Download')), 'utf8')).toContain('name="label"');
  await page.keyboard.press('Escape');

  await button('More').click();
  const zip = await download(button('Download the JBI zip'));
  await server.call('POST', '/assemblies', new Blob([readFileSync(zip)]));
  await server.post('/bags', { label: 'A1' });
  await expect(button('weights: Running')).toBeVisible();

  await button('More').click();
  const picture = readFileSync(await download(button('Export as SVG')), 'utf8');
  await page.goto('about:blank');
  await page.setContent(picture);
  await expect(page.locator('svg text').getByText('Labelled')).toBeVisible();
});

test('without the token the page shows only how to get it', async ({ page, designer, server }) => {
  await page.goto(`${server.url}#token=0123`);
  await expect(page.getByText('The server refused that token')).toBeVisible();
  await page.getByLabel('Link or token').fill(carousel('designer', '--home', server.home).stdout);
  await designer.button('Sign in').click();
  await expect(page.getByRole('heading', { name: 'Projects' })).toBeVisible();
  expect(page.url()).not.toContain(server.token);
});
