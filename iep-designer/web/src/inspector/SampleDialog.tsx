import { useState } from 'react';
import { drafts } from '../api/calls';
import type { Column } from '../api/types';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Failure } from '../ui/Failure';
import { Field } from '../ui/Field';
import { counted } from '../ui/format';
import { Notice } from '../ui/Notice';
import { useLoad } from '../ui/useTask';
import { ColumnList } from './ColumnList';

export function SampleDialog({ onColumns, onClose }: { onColumns: (columns: Column[]) => void; onClose: () => void }) {
  const [sample, setSample] = useState('');
  const { value, error, busy } = useLoad(sample, async () => (sample.trim() ? drafts.columns(sample) : undefined));
  const columns = value?.columns ?? [];
  return (
    <Dialog
      title="Columns from a sample"
      onClose={onClose}
      onSubmit={() => {
        onColumns(columns);
        onClose();
      }}
      actions={
        <Button type="submit" look="primary" disabled={busy || columns.length === 0}>
          {columns.length === 0 ? 'Add the columns' : `Add ${counted(columns.length, 'column')}`}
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
