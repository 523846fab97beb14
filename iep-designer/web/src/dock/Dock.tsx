import { ChevronDown } from 'lucide-react';
import { DebugTab } from '../debug/DebugTab';
import { useDebugging } from '../debug/debugging';
import { DraftDiffers } from '../deploy/DraftDiffers';
import { useChecks } from '../state/checks';
import { sheetOf, useEditor } from '../state/editor';
import { usePreferences } from '../state/preferences';
import { useIsLive } from '../state/status';
import { openDock, useWorkbench, type DockTab } from '../state/workbench';
import { TryTab } from '../trial/TryTab';
import { IconButton } from '../ui/Button';
import { ToneIcon } from '../ui/Notice';
import { Splitter } from '../ui/Splitter';
import { Tabs } from '../ui/Tabs';
import { WatchTab } from '../watch/WatchTab';
import { ProblemsTab } from './ProblemsTab';

const TABS = [
  { value: 'problems', content: <ProblemsLabel /> },
  { value: 'try', content: 'Try it' },
  { value: 'watch', content: 'Watch' },
  { value: 'debug', content: 'Debug' },
] satisfies { value: DockTab; content: unknown }[];

/** The panel beneath the canvas. */
export function Dock() {
  const tab = useWorkbench((state) => state.dock);
  const height = usePreferences((preferences) => preferences.dockHeight);
  const sheet = useEditor(sheetOf);
  const isLive = useIsLive(sheet?.entry.name ?? '');
  const debugsLive = useDebugging(({ history }) => history !== null && 'live' in history);
  return (
    <section className="dock" aria-label="Panel" style={tab ? { height } : undefined}>
      {tab && (
        <Splitter
          label="Height of the panel"
          edge="top"
          size={height}
          min={160}
          onResize={(dockHeight) => usePreferences.setState({ dockHeight })}
        />
      )}
      <header>
        <Tabs<DockTab> label="Panel" tabs={TABS} chosen={tab} onChoose={openDock} />
        <span className="spacer" />
        {sheet && isLive && (tab === 'watch' || (tab === 'debug' && debugsLive)) && <DraftDiffers sheet={sheet} />}
        {tab && <IconButton icon={ChevronDown} label="Hide the panel" onClick={() => openDock(null)} />}
      </header>
      {tab && (
        <div key={sheet?.entry.name} className="dock-body" role="tabpanel">
          {(tab === 'problems' || !sheet) && <ProblemsTab />}
          {tab === 'try' && sheet && <TryTab sheet={sheet} />}
          {tab === 'watch' && sheet && <WatchTab sheet={sheet} />}
          {tab === 'debug' && sheet && <DebugTab sheet={sheet} />}
        </div>
      )}
    </section>
  );
}

function ProblemsLabel() {
  const { own, others, current } = useChecks();
  const findings = [...own, ...others];
  const tone = findings.some(({ severity }) => severity === 'ERROR') ? 'bad' : findings.length > 0 ? 'warn' : 'good';
  return (
    <span className="problems-label" aria-busy={!current}>
      <ToneIcon tone={tone} />
      Problems
      <span className="muted">{findings.length}</span>
    </span>
  );
}
