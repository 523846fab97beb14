// The peer of the benchmark. It is installed on first use, and is no dependency of the designer.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const VERSION = '4.1.18';
const FOLDER = fileURLToPath(new URL('../target/node-red/', import.meta.url));

const SETTINGS = {
  uiHost: '127.0.0.1',
  uiPort: 0,
  flowFile: 'flows.json',
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { palette: { allowInstall: false } },
  editorTheme: { tours: false },
};

/** With a flow of the same shape as `largeProject`. */
export async function startNodeRed(chains, length) {
  mkdirSync(FOLDER, { recursive: true });
  execFileSync('npm', ['install', '--prefix', FOLDER, '--ignore-scripts', '--no-audit', `node-red@${VERSION}`]);
  const name = (chain, step) => `F${chain}_${step}`;
  const node = (id, x, y, next) => ({ id, name: id, type: 'change', z: 'flow', rules: [], x, y, wires: [next] });
  const all = Array.from({ length: chains }, (_, chain) => chain);
  const filters = all.flatMap((chain) =>
    Array.from({ length }, (_, step) =>
      node(name(chain, step), 220 + 130 * step, 40 + 50 * chain, step + 1 < length ? [name(chain, step + 1)] : []),
    ),
  );
  const input = node(
    'Bags',
    70,
    40,
    all.map((chain) => name(chain, 0)),
  );
  writeFileSync(join(FOLDER, 'flows.json'), JSON.stringify([{ id: 'flow', type: 'tab' }, input, ...filters]));
  writeFileSync(join(FOLDER, 'settings.js'), `module.exports = ${JSON.stringify(SETTINGS)};`);

  const red = spawn('node', [join(FOLDER, 'node_modules/node-red/red.js'), '--userDir', FOLDER], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(red, 'exit');
  for await (const line of createInterface(red.stdout)) {
    const url = /running at (\S+)/.exec(line)?.[1];
    if (url) return { url, stop: () => red.kill() && ended };
  }
  throw new Error('Node-RED did not start');
}
