import { useState } from 'react';
import { debug } from '../api/calls';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { Failure } from '../ui/Failure';
import { Field } from '../ui/Field';
import { titleOf } from '../model/names';
import { useTask } from '../ui/useTask';
import type { Stretch } from './debugging';

export function ExportDialog({ graph, stretch, onClose }: { graph: string; stretch: Stretch; onClose: () => void }) {
  const [times, setTimes] = useState<Stretch>(stretch);
  const task = useTask();
  async function save() {
    download(`${graph}-scenario.zip`, await debug.scenario(graph, times.from, times.to));
    onClose();
  }
  return (
    <Dialog
      title="Export as a scenario"
      onClose={onClose}
      onSubmit={() => task.run(save)}
      actions={
        <Button type="submit" look="primary" busy={task.busy}>
          Download
        </Button>
      }
    >
      <p>
        The zip has the graph, its state at the start, and the events and outputs of this stretch. Unpacked, it is a
        test for <code>carousel test</code>.
      </p>
      {(['from', 'to'] as const).map((end) => (
        <Field key={end} label={titleOf(end)}>
          {(control) => (
            <input
              {...control}
              value={times[end]}
              onChange={({ target }) => setTimes({ ...times, [end]: target.value })}
            />
          )}
        </Field>
      ))}
      <Failure error={task.error} />
    </Dialog>
  );
}
