import { Dialog } from '../ui/Dialog';
import { MOD } from '../ui/keys';

const KEYS: [keys: string, does: string][] = [
  ['/', 'Search the palette. Enter adds the match after the selected box'],
  ['F2', 'Rename the selected box, and go to its form'],
  ['Esc', 'Leave a field for the canvas, or select nothing'],
  [`${MOD} ↑ ↓`, 'Follow a wire'],
  [`${MOD} ← →`, 'Go through all boxes'],
  ['↑ ↓ ← →', 'Move the selected boxes'],
  ['Shift', 'Click or drag to select several'],
  [`${MOD} A`, 'Select all'],
  [`${MOD} C X V D`, 'Copy, cut, paste, duplicate'],
  ['Delete', 'Remove what is selected'],
  [`${MOD} Z`, 'Undo. With Shift, redo'],
  [`${MOD} S`, 'Save'],
  ['+ - 0', 'Zoom in, zoom out, fit to the window'],
  ['Ctrl Space', 'Complete a name in a query'],
  [', .', 'Step back and forward, in the debugger'],
];

export function KeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard" onClose={onClose}>
      <dl className="keys">
        {KEYS.map(([keys, does]) => (
          <div key={keys}>
            <dt>
              {keys.split(' ').map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
