// Pictures of every view in both themes, in target/screenshots, to be looked at after a change to the page.
import { fileURLToPath } from 'node:url';
import { expect, test } from '../support/test';

const FOLDER = fileURLToPath(new URL('../target/screenshots/', import.meta.url));

test('pictures of every view', async ({ page, designer, server }) => {
  const { box, button, tab, query, dialog } = designer;
  async function shoot(name) {
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${FOLDER}${name}-${colorScheme}.png` });
    }
  }

  await page.goto(server.url);
  await shoot('sign-in');
  await designer.signIn();
  await page.getByRole('button', { name: /^missing-luggage/ }).waitFor();
  await shoot('home-empty');
  await page.getByRole('button', { name: /^missing-luggage/ }).click();
  await button('Create').click();
  await designer.expectProblems(0);
  await shoot('graph');
  await box('AntennaMsg').click();
  await page.getByRole('option', { name: 'Deadline window' }).hover();
  await shoot('input');
  await box('jms:queue:antenna-reads').click();
  await shoot('binding');

  await box('MissingLuggages').click();
  await query.click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(' AND due.antenaID > 0 AND due.row_seq > 0');
  await tab('Problems').click();
  await button('Use antennaID').waitFor();
  await shoot('mistake');
  await tab('XML').click();
  await shoot('xml');
  await tab('Canvas').click();
  await button('More').click();
  await shoot('menu');
  await button('Discard unsaved changes').click();

  await tab('Try it').click();
  await page.getByLabel('Recording', { exact: true }).selectOption('recording.csv');
  await expect(designer.cells('Rows').first()).toBeVisible();
  await shoot('try');

  await button('Deploy…').click();
  await dialog.getByText('new to the server').waitFor();
  await shoot('deploy');
  await dialog.getByRole('button', { name: 'Deploy', exact: true }).click();
  await button('missing-luggage: Running').waitFor();
  await button('Fit to the window').click();
  for (let second = 0; second < 16; second++) {
    const bags = Array.from({ length: 5 + (second % 4) }, (_, index) => `B${second}${index}`);
    const reads = bags.flatMap((luggageID, index) =>
      [1, 2, 3, 4].slice(0, index === 0 ? 1 + (second % 3) : 4).map((antennaID) => ({ luggageID, antennaID })),
    );
    await server.post('/events/luggage', reads);
    await page.waitForTimeout(1000);
  }
  await shoot('watch');
  await tab('Bindings').click();
  await shoot('bindings');
});
