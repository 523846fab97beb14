import { useState } from 'react';
import { drafts } from '../api/calls';
import type { Column } from '../api/types';
import { sameName } from '../model/names';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Failure } from '../ui/Failure';
import { Field } from '../ui/Field';
import { counted } from '../ui/format';
import { Notice } from '../ui/Notice';
import { useLoad } from '../ui/useTask';
import { ColumnList } from './ColumnList';

interface Props {
  /** The names of the columns that are there already, and stay as they are. */
  present: string[];
  onColumns: (columns: Column[]) => void;
  onClose: () => void;
}

export function SampleDialog({ present, onColumns, onClose }: Props) {
  const [sample, setSample] = useState('');
  const { value, error, busy } = useLoad(sample, async () => (sample.trim() ? drafts.columns(sample) : undefined));
  const columns = value?.columns ?? [];
  const fresh = columns.filter(({ name }) => !present.some((other) => sameName(other, name)));
  return (
    <Dialog
      title="Columns from a sample"
      onClose={onClose}
      onSubmit={() => {
        onColumns(fresh);
        onClose();
      }}
      actions={
        <Button type="submit" look="primary" disabled={busy || fresh.length === 0}>
          {columns.length === 0
            ? 'Add the columns'
            : `Add ${counted(fresh.length, fresh.length < columns.length ? 'new column' : 'column')}`}
        </Button>
      }
    >
      <Field label="Sample" help="Paste one message or several, as JSON, XML, or CSV with its header.">
        {(control) => (
          <textarea {...control} rows={8} value={sample} onChange={({ target }) => setSample(target.value)} />
        )}
      </Field>
      <Failure error={error} />
      <ColumnList label="Columns found" columns={columns} />
      {value?.notes.map((note) => (
        <Notice key={note} tone="info">
          {note}
        </Notice>
      ))}
    </Dialog>
  );
}
