import { useState } from 'react';
import { graphs } from '../api/calls';
import type { Sheet } from '../model/sheet';
import { useChecks } from '../state/checks';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Failure } from '../ui/Failure';
import { Field } from '../ui/Field';
import { counted } from '../ui/format';
import { Notice } from '../ui/Notice';
import { useTask } from '../ui/useTask';

/** It stays open, so that several events can follow each other. */
export function SendDialog({ sheet, onClose }: { sheet: Sheet; onClose: () => void }) {
  const inputs = sheet.operators.filter(({ form }) => form?.receives);
  const [input, setInput] = useState(inputs[0]);
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [sent, setSent] = useState(0);
  const columns = useChecks((checks) => checks.columns.get(input?.id ?? '')) ?? [];
  const task = useTask();

  async function send() {
    const event = Object.fromEntries(columns.map(({ name }) => [name, typed.get(name) || null]));
    await graphs.send(sheet.entry.name, input?.name ?? '', event);
    setSent(sent + 1);
  }

  return (
    <Dialog
      title="Send an event"
      dismissal="Close"
      onClose={onClose}
      onSubmit={() => task.run(send)}
      actions={
        <Button type="submit" look="primary" busy={task.busy}>
          Send
        </Button>
      }
    >
      <p className="help">
        It is a real event: it enters the journal, and its alerts are delivered. An empty field is NULL.
      </p>
      {inputs.length > 1 && (
        <Field label="Input">
          {(control) => (
            <select
              {...control}
              value={input?.id}
              onChange={({ target }) => setInput(inputs.find(({ id }) => id === target.value))}
            >
              {inputs.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {columns.map(({ name, type }) => (
        <Field key={name} label={name} hint={type}>
          {(control) => (
            <input
              {...control}
              value={typed.get(name) ?? ''}
              onChange={({ target }) => setTyped(new Map([...typed, [name, target.value]]))}
            />
          )}
        </Field>
      ))}
      <Failure error={task.error} />
      {sent > 0 && task.error === undefined && <Notice tone="good">{`Sent ${counted(sent, 'event')}.`}</Notice>}
    </Dialog>
  );
}
