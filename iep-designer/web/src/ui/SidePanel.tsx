import type { ReactNode } from 'react';
import { usePreferences } from '../state/preferences';
import { Splitter } from './Splitter';

/** The column at the right of the window. */
export function SidePanel({ label, children }: { label: string; children: ReactNode }) {
  const width = usePreferences((preferences) => preferences.sideWidth);
  return (
    <aside className="side-panel" aria-label={label} style={{ width }}>
      <Splitter
        label="Width of the side panel"
        edge="left"
        size={width}
        min={320}
        onResize={(sideWidth) => usePreferences.setState({ sideWidth })}
      />
      {children}
    </aside>
  );
}
