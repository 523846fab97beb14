import {
  Background,
  MiniMap,
  ReactFlow,
  SelectionMode,
  type FinalConnectionState,
  type OnEdgesChange,
  type OnNodesChange,
} from '@xyflow/react';
import { useMemo, useState, type DragEvent, type MouseEvent } from 'react';
import { connect } from '../edits/connect';
import { move } from '../edits/move';
import type { Point } from '../model/diagram';
import { GRID } from '../model/layout';
import type { Sheet } from '../model/sheet';
import { DRAGGED_PART, keyOfPart, partsOf } from '../palette/parts';
import { QuickAdd, type QuickAddRequest } from '../palette/QuickAdd';
import { edit, select, useEditor } from '../state/editor';
import { BoxView } from './BoxView';
import { CanvasTools } from './CanvasTools';
import { edgeMaker, nodeMaker, type WireEdge } from './elements';
import { useAddPart } from './useAddPart';
import { useCanvasKeys } from './useCanvasKeys';
import { FIT, useStayInView } from './useViewport';
import { Arrowheads, WireView } from './WireView';

const NODE_TYPES = { box: BoxView };
const EDGE_TYPES = { wire: WireView };
const SNAP: [number, number] = [GRID, GRID];
const ADDS_TO_SELECTION = ['Shift', 'Control', 'Meta'];
const NOT_DRAGGED = new Map<string, Point>();
const BOXES_FOR_A_MAP = 30;

export function Canvas({ sheet }: { sheet: Sheet }) {
  const selection = useEditor((state) => state.selection);
  const [dragged, setDragged] = useState(NOT_DRAGGED);
  const [quickAdd, setQuickAdd] = useState<QuickAddRequest | null>(null);
  const [makeNodes] = useState(nodeMaker);
  const [makeEdges] = useState(edgeMaker);
  const [fitsAtFirst] = useState(sheet.boxes.size > 0);
  const nodes = useMemo(() => makeNodes(sheet, selection, dragged), [makeNodes, sheet, selection, dragged]);
  const edges = useMemo(() => makeEdges(sheet, selection), [makeEdges, sheet, selection]);
  const addPart = useAddPart();
  useCanvasKeys();
  useStayInView();

  // Only the end of a drag is written to the XML.
  const [onNodesChange] = useState((): OnNodesChange => (changes) => {
    followSelection(changes.getByType('select'));
    const moves = changes.getByType('position');
    if (moves.length === 0) return;
    const positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
    const underWay = moves.some((change) => change.dragging);
    setDragged(underWay ? positions : NOT_DRAGGED);
    if (!underWay) edit((now) => move(now, positions), `move ${[...positions.keys()].join()}`);
  });

  function onConnectEnd(event: globalThis.MouseEvent | TouchEvent, { fromHandle, toHandle }: FinalConnectionState) {
    const { clientX: x, clientY: y } = 'changedTouches' in event ? (event.changedTouches[0] ?? ORIGIN) : event;
    const under = document.elementFromPoint(x, y);
    const other = toHandle?.nodeId ?? under?.closest<HTMLElement>('.react-flow__node')?.dataset.id;
    if (!fromHandle || other === fromHandle.nodeId) return;
    const forward = fromHandle.type === 'source';
    if (other !== undefined) {
      const [source, target] = forward ? [fromHandle.nodeId, other] : [other, fromHandle.nodeId];
      const wanted = (forward ? toHandle : fromHandle)?.id === 'lookup' ? 'lookup' : undefined;
      edit((now) => connect(now, source, target, wanted));
    } else if (forward && under?.matches('.react-flow__pane')) {
      setQuickAdd({ pointer: { x, y }, after: fromHandle.nodeId });
    }
  }

  function onDrop(event: DragEvent) {
    const part = partsOf(sheet.catalogue).find((one) => keyOfPart(one) === event.dataTransfer.getData(DRAGGED_PART));
    if (part) addPart(part, { pointer: { x: event.clientX, y: event.clientY } });
  }

  function onDoubleClick({ target, clientX: x, clientY: y }: MouseEvent) {
    if (target instanceof Element && target.matches('.react-flow__pane')) setQuickAdd({ pointer: { x, y } });
  }

  return (
    <div className="canvas" role="region" aria-label="Canvas" tabIndex={-1}>
      <Arrowheads />
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onNodesChange={onNodesChange}
        onEdgesChange={onEdgesChange}
        onConnectEnd={onConnectEnd}
        onDragOver={allowParts}
        onDrop={onDrop}
        onDoubleClick={onDoubleClick}
        fitView={fitsAtFirst}
        fitViewOptions={FIT}
        minZoom={0.1}
        maxZoom={2}
        snapToGrid
        snapGrid={SNAP}
        deleteKeyCode={null}
        multiSelectionKeyCode={ADDS_TO_SELECTION}
        selectionMode={SelectionMode.Partial}
        zoomOnDoubleClick={false}
        connectOnClick={false}
        attributionPosition="top-right"
      >
        <Background gap={GRID * 2} />
        <CanvasTools />
        {sheet.boxes.size >= BOXES_FOR_A_MAP && <MiniMap pannable zoomable position="bottom-right" />}
      </ReactFlow>
      {sheet.boxes.size === 0 && <FirstSteps />}
      {quickAdd && <QuickAdd {...quickAdd} onClose={() => setQuickAdd(null)} />}
    </div>
  );
}

const ORIGIN = { clientX: 0, clientY: 0 };

const onEdgesChange: OnEdgesChange<WireEdge> = (changes) => followSelection(changes.getByType('select'));

function followSelection(changes: { id: string; selected: boolean }[]): void {
  if (changes.length === 0) return;
  const selection = new Set(useEditor.getState().selection);
  for (const { id, selected } of changes) selection[selected ? 'add' : 'delete'](id);
  select([...selection]);
}

function allowParts(event: DragEvent): void {
  if (event.dataTransfer.types.includes(DRAGGED_PART)) event.preventDefault();
}

function FirstSteps() {
  return (
    <div className="first-steps">
      <h2>Start with an input stream</h2>
      <p>
        Drag one here from the palette, or press <kbd>/</kbd> and type its name.
      </p>
      <p>Then draw a wire from the dot beneath it to add what follows.</p>
    </div>
  );
}
