// The designer's parts, found as a user finds them, and the gestures that take more than one action.
import { expect, test, type Locator, type Page } from '@playwright/test';
import type { Server } from './server';

export function designerIn(page: Page, server: Server) {
  const canvas = page.getByRole('region', { name: 'Canvas' });
  const settings = page.getByRole('complementary', { name: 'Settings' });
  const panel = page.getByRole('region', { name: 'Panel' });
  const box = (name) => canvas.getByRole('group', { name, exact: true });

  async function middleOf(locator: Locator) {
    await locator.waitFor();
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async function drag(from, to) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 5 });
    await page.mouse.up();
  }

  const outlet = (name) => middleOf(box(name).locator('.source'));

  return {
    canvas,
    settings,
    panel,
    box,
    middleOf,
    drag,
    outlet,
    dialog: page.getByRole('dialog'),
    explanation: page.getByRole('complementary', { name: 'Explanation' }),
    step: panel.getByRole('region', { name: 'Step' }),
    toast: page.locator('.toast'),
    boxes: canvas.locator('.box'),
    query: settings.getByRole('textbox', { name: 'Query' }),
    field: (label) => settings.getByLabel(label, { exact: true }),
    button: (name) => page.getByRole('button', { name, exact: true }),
    wire: (source, target) => canvas.getByRole('group', { name: `${source} to ${target}`, exact: true }),
    tab: (name) => page.getByRole('tab', { name }),
    /** The cells of a table's rows, without the columns that a test cannot foresee. */
    cells: (table) => page.getByRole('table', { name: table, exact: true }).locator('tbody td:not(.muted, .filler)'),

    signIn: () => page.goto(`${server.url}#token=${server.token}`),
    /** Puts a project on disk, and opens it from the list. */
    async open(project, files) {
      server.write(project, files);
      await this.signIn();
      await page.getByRole('link', { name: project }).first().click();
      await canvas.waitFor();
    },
    async openSample(name) {
      await this.signIn();
      await page.getByRole('button', { name: new RegExp(`^${name}`) }).click();
      await this.button('Create').click();
      await this.expectProblems(0);
    },
    /** The file that a click downloads. */
    async download(control: Locator) {
      const [file] = await Promise.all([page.waitForEvent('download'), control.click()]);
      const path = test.info().outputPath(file.suggestedFilename());
      await file.saveAs(path);
      return path;
    },
    async upload(control: Locator, file) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), control.click()]);
      await chooser.setFiles(file);
    },
    async connect(source, target) {
      await drag(await outlet(source), await middleOf(box(target)));
    },
    /** By keyboard alone: after the selected box if they fit, and with its name typed over. */
    async add(part, name) {
      await page.keyboard.press('/');
      await page.keyboard.type(`${part}\n`);
      await page.keyboard.type(`${name}\n`);
    },
    async expectProblems(count) {
      await expect(panel.locator('.problems-label[aria-busy=false]')).toHaveText(`Problems${count}`);
    },
    async save() {
      await page.keyboard.press('Control+s');
      await expect(this.button('Saved')).toBeVisible();
    },
  };
}
