import { Panel, useReactFlow } from '@xyflow/react';
import { Maximize, Network, ZoomIn, ZoomOut } from 'lucide-react';
import { tidy } from '../edits/move';
import { edit } from '../state/editor';
import { IconButton } from '../ui/Button';
import { FIT } from './useViewport';

export function CanvasTools() {
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  function layOut() {
    edit(tidy);
    requestAnimationFrame(() => void fitView(FIT));
  }
  return (
    <>
      <Panel position="top-left" className="canvas-tools">
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => void zoomIn()} />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => void zoomOut()} />
        <IconButton icon={Maximize} label="Fit to the window" onClick={() => void fitView(FIT)} />
        <IconButton icon={Network} label="Lay out automatically" onClick={layOut} />
      </Panel>
      <Panel position="bottom-left" className="legend">
        <span className="stream" title="Events, each at one time">
          Stream
        </span>
        <span className="relation" title="Rows that enter and leave">
          Relation
        </span>
        <span className="table" title="Rows that are only consulted">
          Table
        </span>
      </Panel>
    </>
  );
}
