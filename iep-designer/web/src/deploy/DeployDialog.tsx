import { useState } from 'react';
import { assemblies, drafts } from '../api/calls';
import type { Effect } from '../api/types';
import { BackTest } from '../debug/BackTest';
import { assemblyName } from '../model/sheet';
import { isUnsaved, useEditor } from '../state/editor';
import { save } from '../state/saving';
import { noteDeployment, useDeployed } from '../state/status';
import { tell } from '../state/toasts';
import { openDock } from '../state/workbench';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Failure } from '../ui/Failure';
import { sentence } from '../ui/format';
import { Busy, Notice } from '../ui/Notice';
import { useLoad, useTask } from '../ui/useTask';

/** Asks the server what a deployment would do, and only then offers it. */
export function DeployDialog({ onClose }: { onClose: () => void }) {
  const files = useEditor((state) => state.files);
  const unsaved = useEditor(isUnsaved);
  const [upgrades] = useState(useDeployed() !== undefined);
  const [accepted, setAccepted] = useState(false);
  const task = useTask();
  const plan = useLoad(files, async () => {
    const zip = await drafts.zip(files);
    return { zip, ...(await assemblies.deploy(zip, 'dry-run')) };
  });
  const { zip, effects = [], warnings = [] } = plan.value ?? {};
  const loses = effects.some(({ fate }) => fate === 'LOST');

  async function deploy(content: Blob) {
    if (await save()) {
      const { assembly, result } = await assemblies.deploy(content, loses ? 'force' : 'safe');
      await noteDeployment();
      tell(`${assembly} ${result}`);
      openDock('watch');
    }
    onClose();
  }

  const action = unsaved ? 'Save and deploy' : 'Deploy';
  return (
    <Dialog
      wide={upgrades}
      title={`Deploy ${assemblyName(files)}`}
      onClose={onClose}
      onSubmit={() => zip && task.run(() => deploy(zip))}
      actions={
        <Button
          type="submit"
          look={loses ? 'danger' : 'primary'}
          busy={task.busy}
          disabled={plan.busy || !zip || (loses && !accepted)}
        >
          {action}
        </Button>
      }
    >
      {plan.busy && <Busy>Working out what would change</Busy>}
      <Failure error={plan.error ?? task.error} />
      {warnings.map((warning, index) => (
        <Notice key={index} tone="warn">
          {warning}
        </Notice>
      ))}
      {zip && !loses && (
        <Notice tone="good">
          {upgrades
            ? 'No state is lost. The graphs go on from where they are.'
            : 'This assembly is new to the server, and starts with no state.'}
        </Notice>
      )}
      {effects.length > 0 && <Effects effects={effects} />}
      {loses && (
        <label className="notice bad">
          <input type="checkbox" checked={accepted} onChange={({ target }) => setAccepted(target.checked)} />
          Deploy even though the state marked as lost cannot be brought back
        </label>
      )}
      {zip && upgrades && <BackTest files={files} />}
    </Dialog>
  );
}

const FATES: Record<Effect['fate'], [label: string, tone: string]> = {
  LOST: ['Lost', 'bad'],
  REBUILT: ['Rebuilt', 'warn'],
  EDITED: ['Edited', 'info'],
  KEPT: ['Kept', 'good'],
};

function Effects({ effects }: { effects: Effect[] }) {
  const lost = new Set(effects.filter(({ fate }) => fate === 'LOST').map(({ place }) => place));
  const rank = ({ fate }: Effect) => Object.keys(FATES).indexOf(fate);
  return (
    <div className="framed">
      <table className="rows" aria-label="What becomes of the state">
        <tbody>
          {effects
            .filter(({ fate, place }) => fate !== 'EDITED' || !lost.has(place))
            .toSorted((a, b) => rank(a) - rank(b))
            .map(({ fate, place, reason }, index) => (
              <tr key={index}>
                <td>
                  <span className={`badge ${FATES[fate][1]}`}>{FATES[fate][0]}</span>
                </td>
                <td>{place.replace(/^iep:/, '')}</td>
                <td className="filler prose">{sentence(reason)}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
