import { xml } from '@codemirror/lang-xml';
import { Download } from 'lucide-react';
import { drafts } from '../api/calls';
import type { Files } from '../api/types';
import { CodeEditor } from '../code/CodeEditor';
import { assemblyName } from '../model/sheet';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { Failure } from '../ui/Failure';
import { useLoad } from '../ui/useTask';

export function WsdlDialog({ files, address, onClose }: { files: Files; address: string; onClose: () => void }) {
  const { value: wsdl, error } = useLoad(address, () => drafts.wsdl(files, address));
  const save = () => download(`${assemblyName(files)}.wsdl`, new Blob([wsdl ?? ''], { type: 'text/xml' }));
  return (
    <Dialog
      wide
      title="WSDL"
      dismissal="Close"
      onClose={onClose}
      actions={
        <Button icon={Download} look="primary" disabled={!wsdl} onClick={save}>
          Download
        </Button>
      }
    >
      <p className="help">
        Once it is deployed, the service also gives this at its address with <code>?wsdl</code>.
      </p>
      <Failure error={error} />
      {wsdl && <CodeEditor label="WSDL" value={wsdl} extensions={xml()} />}
    </Dialog>
  );
}
