// How fluid a graph of 200 operators is, beside Node-RED's editor with as many nodes. See docs/performance.md.
import type { Page } from '@playwright/test';
import { largeProject } from '../support/projects';
import { expect, test } from '../support/test';
import { startNodeRed } from './nodeRed';

const ROUNDS = 5;
const MOVES = 120;

const median = (figures) => figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)];

async function medianOf(measure) {
  const figures = [];
  for (let round = 0; round <= ROUNDS; round++) figures.push(await measure(round));
  return median(figures.slice(1));
}

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** Chromium takes one move for each frame, so moves a second are frames a second. */
function framesInDrag(page: Page, grip, watched, button: 'left' | 'middle' = 'left') {
  return medianOf(async (round) => {
    const { x, y, width, height } = await grip.boundingBox();
    const before = await watched.boundingBox();
    const [fromX, fromY, way] = [x + width / 2, y + height / 2, round % 2 === 0 ? -1 : 1];
    await page.mouse.move(fromX, fromY);
    await page.mouse.down({ button });
    const time = await timed(async () => {
      for (let move = 1; move <= MOVES; move++) {
        await page.mouse.move(fromX + (way * move) / 4, fromY + 40 * Math.sin((Math.PI * move) / 20));
      }
    });
    await page.mouse.up({ button });
    expect(await watched.boundingBox()).not.toEqual(before);
    return (1000 * MOVES) / time;
  });
}

async function gestures(page: Page, box) {
  const [one, other] = [box('F10_5'), box('F11_6')];
  const pan = await framesInDrag(page, one, other, 'middle');
  const dragOne = await framesInDrag(page, one, one);
  await page.keyboard.press('Control+a');
  return { 'Drag one box': dragOne, Pan: pan, 'Drag all boxes': await framesInDrag(page, one, other) };
}

test('200 operators', async ({ page, browser, designer }) => {
  test.setTimeout(600_000);
  await designer.open('large', largeProject(200));
  await designer.expectProblems(0);
  const ours = await gestures(page, designer.box);

  await page.keyboard.press('Escape');
  await designer.box('F10_5').click();
  await designer.query.press('Control+End');
  const words = ' AND kilos > 1';
  const key = await medianOf(async () => (await timed(() => page.keyboard.type(words))) / words.length);
  const underline = await medianOf(async () => {
    await designer.expectProblems(0);
    const time = await timed(async () => {
      await page.keyboard.type('x');
      await page.waitForFunction(() => document.querySelector('.cm-lintRange-error'));
    });
    await page.keyboard.press('Backspace');
    return time;
  });
  await page.goto('about:blank');

  const nodeRed = await startNodeRed(20, 10);
  try {
    const peer = await browser.newPage({ viewport: page.viewportSize() });
    await peer.goto(nodeRed.url);
    await peer.locator('[id=F19_9]').waitFor();
    for (let step = 0; step < 4; step++) await peer.locator('#red-ui-view-zoom-out').click();
    await peer.screenshot({ path: test.info().outputPath('node-red.png') });
    const theirs = await gestures(peer, (name) => peer.locator(`[id=${name}]`));
    console.table(
      Object.entries(ours).map(([gesture, frames]) => ({
        gesture,
        'Carousel, frames a second': Math.round(frames),
        'Node-RED': Math.round(theirs[gesture]),
        ratio: (frames / theirs[gesture]).toFixed(2),
      })),
    );
  } finally {
    await nodeRed.stop();
  }
  console.log(`A key in a query: ${Math.round(key)} ms. From a key to its underline: ${Math.round(underline)} ms.`);
});
