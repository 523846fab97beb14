import { largeProject, WEIGHTS } from './support/projects';
import { expect, test } from './support/test';

test('a new name follows into wires, queries and routes, and undo takes it back', async ({
  page,
  designer,
  server,
}) => {
  await designer.open('weights', WEIGHTS);
  await designer.box('Bags').click();
  await page.keyboard.press('F2');
  await page.keyboard.type('Luggage\n');
  await designer.expectProblems(0);
  await designer.save();
  const graph = server.read('weights', 'graph.xml');
  expect(graph).toContain(`SELECT Luggage.tag, kilos, 'Bags' AS kind\n    FROM Luggage -- all Bags`);
  expect(graph.match(/input="Luggage"/g)).toHaveLength(2);
  expect(server.read('weights', 'assembly.xml').match(/iep:weights\/Luggage/g)).toHaveLength(2);

  await page.keyboard.press('Control+z');
  await designer.save();
  expect(server.read('weights', 'graph.xml')).toBe(WEIGHTS['graph.xml']);
  await page.keyboard.press('Control+Shift+z');
  await expect(designer.box('Luggage')).toBeVisible();
});

test('a wrong connection is refused with the reason, and changes nothing', async ({ designer }) => {
  await designer.open('weights', WEIGHTS);
  await designer.connect('Recent', 'Alerts');
  await expect(designer.toast).toContainText('Alerts takes a stream, but Recent is a relation');
  await designer.connect('Heavy', 'Recent');
  await expect(designer.toast).toContainText('Recent takes one input, and has one');
  await expect(designer.button('Undo')).toBeDisabled();
});

test('several boxes are moved, copied and removed together', async ({ page, designer, server }) => {
  const { box, middleOf } = designer;
  await designer.open('weights', WEIGHTS);
  await box('Heavy').click();
  await box('Alerts').click({ modifiers: ['Shift'] });
  await expect(designer.settings).toContainText('2 selected');
  const start = await middleOf(box('Heavy'));
  await designer.drag(start, { x: start.x - 100, y: start.y });
  await designer.save();
  const [heavy, alerts] = [...server.read('weights', 'graph.xml').matchAll(/ x="(-\d+)"/g)].map((found) => found[1]);
  expect(Number(heavy)).toBeLessThan(-50);
  expect(alerts).toBe(heavy);

  await page.keyboard.press('Control+c');
  await page.keyboard.press('Control+v');
  await expect(designer.wire('Heavy2', 'Alerts2')).toBeAttached();
  await expect(designer.wire('Bags', 'Heavy2')).toBeAttached();
  await designer.expectProblems(0);
  await page.keyboard.press('Delete');
  await expect(box('Heavy2').or(box('Alerts2'))).toHaveCount(0);
  await expect(designer.button('Saved')).toBeVisible();
});

test('a query is written by completion and by dragging in a column', async ({ page, designer }) => {
  const { query, settings } = designer;
  await designer.open('weights', WEIGHTS);
  await designer.box('Heavy').click();
  await designer.expectProblems(0);
  await query.fill('SELECT b.tag FROM Bags b WHERE b');
  await page.keyboard.type('.ki');
  await expect(page.getByRole('listbox', { name: 'Completions' }).getByRole('option')).toHaveText(['kilosinteger']);
  await page.getByRole('option', { name: 'kilos' }).click();
  await page.keyboard.type(' > 9 AND ');
  // The message moves the columns, so it must not come during the drag.
  await designer.expectProblems(1);

  const { width, height } = await query.boundingBox();
  await settings.getByRole('button', { name: 'tag varchar' }).dragTo(query, {
    targetPosition: { x: width - 4, y: height - 4 },
  });
  await expect(query).toHaveText('SELECT b.tag FROM Bags b WHERE b.kilos > 9 AND tag');
  await expect(settings.getByRole('alert')).toContainText("Cannot apply 'AND'");
  await page.keyboard.press('End');
  await page.keyboard.type(' IS NOT NULL');
  await designer.expectProblems(0);
  await expect(settings.getByRole('list', { name: 'Output columns' })).toHaveText('tag varchar');
});

test('the keyboard walks the wires and moves a box', async ({ page, designer, server }) => {
  await designer.open('weights', WEIGHTS);
  await designer.canvas.focus();
  await page.keyboard.press('Control+ArrowRight');
  await page.keyboard.press('Control+ArrowDown');
  await expect(designer.field('Name')).toHaveValue('Heavy');
  await page.keyboard.press('ArrowLeft');
  await designer.save();
  expect(server.read('weights', 'graph.xml')).toContain('name="Heavy" input="Bags" x="-8" y="192"');
});

test('every operator in the palette has a form with its help', async ({ page, designer, server }) => {
  const { operators } = await (await server.call('GET', '/catalogue')).json();
  const elements = operators.map(({ name }, index) => `<${name} name="Op${index}" x="${index * 256}" y="0"/>`);
  await designer.open('all', {
    'graph.xml': `<graph xmlns="urn:carousel:graph:1" name="all">${elements.join('')}</graph>`,
    'assembly.xml': '<assembly xmlns="urn:carousel:assembly:1" name="all"><graph file="graph.xml"/></assembly>',
  });
  await designer.canvas.focus();
  for (const [index, { help }] of operators.entries()) {
    await page.keyboard.press('Control+ArrowRight');
    await expect(designer.field('Name')).toHaveValue(`Op${index}`);
    await expect(designer.settings).toContainText(help.replaceAll('`', ''));
  }
  expect(operators.length).toBeGreaterThan(30);
});

test('a graph of 200 operators is checked, laid out and edited', async ({ page, designer, server }) => {
  await designer.open('large', largeProject(200));
  await designer.expectProblems(0);
  await designer.button('Lay out automatically').click();
  await expect(designer.boxes).toHaveCount(201);
  await designer.box('F7_3').click();
  await designer.query.fill('SELECT kilos FROM F7_2');
  await designer.expectProblems(1);
  await designer.tab('Problems').click();
  await designer.panel.getByRole('button', { name: /F7_4/ }).click();
  await expect(designer.query.locator('.cm-lintRange-error')).toHaveText('tag');
  await page.keyboard.press('Control+s');
  await expect.poll(() => server.read('large', 'graph.xml')).toContain('SELECT kilos FROM F7_2');
});
