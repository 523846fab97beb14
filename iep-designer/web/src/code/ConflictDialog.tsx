import { xml } from '@codemirror/lang-xml';
import { unifiedMergeView } from '@codemirror/merge';
import { lineNumbers } from '@codemirror/view';
import { useState } from 'react';
import { useEditor } from '../state/editor';
import { settle, useConflict, type Conflict } from '../state/saving';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { CodeEditor } from './CodeEditor';
import { mergeLines } from './mergeLines';

export function ConflictDialog() {
  const conflict = useConflict((state) => state.conflict);
  return conflict && <Comparison key={conflict.file} conflict={conflict} />;
}

function Comparison({ conflict }: { conflict: Conflict }) {
  const { file, disk } = conflict;
  const theirs = disk.files[file];
  const [text, setText] = useState(() => {
    const { base, files } = useEditor.getState();
    const mine = files[file] ?? '';
    return theirs === undefined ? mine : mergeLines(mine, base.files[file] ?? '', theirs);
  });
  const comparison = unifiedMergeView({
    original: theirs ?? '',
    collapseUnchanged: {},
    mergeControls: (type, action) => {
      const button = Object.assign(document.createElement('button'), { type: 'button', className: 'button plain' });
      button.append(type === 'accept' ? 'Keep mine' : 'Take the disk’s');
      button.addEventListener('click', action);
      return button;
    },
  });
  return (
    <Dialog
      wide
      title={`${file} has ${theirs === undefined ? 'been deleted' : 'changed'} on disk`}
      onClose={() => useConflict.setState({ conflict: null })}
      actions={
        <>
          {theirs !== undefined && <Button onClick={() => void settle(conflict, theirs)}>Drop my changes</Button>}
          <Button look="primary" onClick={() => void settle(conflict, text)}>
            Save the text shown
          </Button>
        </>
      }
    >
      <p>
        Nothing was saved. Here are your changes, made to the file as it now is: red lines would go, and green ones
        come.
      </p>
      <CodeEditor
        label={`Merged ${file}`}
        value={text}
        extensions={[lineNumbers(), xml(), comparison]}
        onChange={setText}
      />
    </Dialog>
  );
}
