import { useState, type ReactNode } from 'react';
import { fileNameMistake } from '../model/names';
import { Button } from './Button';
import { Dialog } from './Dialog';
import { Failure } from './Failure';
import { Field } from './Field';
import { useTask } from './useTask';

interface Props {
  title: string;
  action: string;
  suggestion?: string;
  /** If it fails, the dialog stays and says why. */
  onName: (name: string) => Promise<void> | void;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks for a name that will become a file's or a folder's. */
export function NameDialog({ title, action, suggestion = '', onName, onClose, children }: Props) {
  const [name, setName] = useState(suggestion);
  const task = useTask();
  const mistake = fileNameMistake(name.trim());
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={() =>
        task.run(async () => {
          await onName(name.trim());
          onClose();
        })
      }
      actions={
        <Button type="submit" look="primary" busy={task.busy} disabled={mistake !== null}>
          {action}
        </Button>
      }
    >
      {children}
      <Field label="Name" mistakes={name && mistake ? [mistake] : []}>
        {(control) => <input {...control} value={name} onChange={(event) => setName(event.target.value)} />}
      </Field>
      <Failure error={task.error} />
    </Dialog>
  );
}
