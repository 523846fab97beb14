import { useReactFlow, useReactFlowStoreApi } from '@xyflow/react';
import { useEffect, useMemo } from 'react';
import type { Point } from '../model/diagram';
import { BOX } from '../model/layout';
import { positionOf, takenSpots } from '../model/sheet';
import { sheetOf, useEditor } from '../state/editor';

export const FIT = { maxZoom: 1, padding: { x: '56px', top: '20px', bottom: '40px' } } as const;

const MARGIN = 48;
const LEGIBLE_ZOOM = 0.6;

/** Between the window's pixels and places on the sheet. */
export function useViewport() {
  const { screenToFlowPosition, flowToScreenPosition, getViewport, setViewport, setCenter } = useReactFlow();
  return useMemo(() => {
    const frame = () => document.querySelector('.canvas')?.getBoundingClientRect() ?? new DOMRect();

    /** The corner of a box whose middle is at a pixel. */
    function boxAt(pointer: Point): Point {
      const { x, y } = screenToFlowPosition(pointer);
      return { x: x - BOX.width / 2, y: y - BOX.height / 2 };
    }

    /** Where a box goes that has nothing to follow. */
    function openSpot(): Point {
      const { left, top, width, height } = frame();
      return boxAt({ x: left + width / 2, y: top + height / 4 });
    }

    /** Pans no further than it takes to show a box, but zooms in on it if it is too small to read. */
    function reveal(id: string): void {
      const sheet = sheetOf(useEditor.getState());
      const box = sheet?.boxes.get(id);
      if (!sheet || !box) return;
      const at = positionOf(sheet, box);
      const { x, y, zoom } = getViewport();
      if (zoom < LEGIBLE_ZOOM / 2) {
        void setCenter(at.x + BOX.width / 2, at.y + BOX.height / 2, { zoom: LEGIBLE_ZOOM });
        return;
      }
      const { left, top, right, bottom } = frame();
      const corner = flowToScreenPosition(at);
      const shift = (from: number, size: number, least: number, most: number) =>
        Math.max(0, least + MARGIN - from) + Math.min(0, most - MARGIN - from - size * zoom);
      void setViewport({
        x: x + shift(corner.x, BOX.width, left, right),
        y: y + shift(corner.y, BOX.height, top, bottom),
        zoom,
      });
    }
    return { boxAt, openSpot, reveal };
  }, [screenToFlowPosition, flowToScreenPosition, getViewport, setViewport, setCenter]);
}

/** A graph that showed whole still does after a panel has opened or closed. */
export function useStayInView(): void {
  const { viewportStore } = useReactFlowStoreApi();
  const { fitView } = useReactFlow();
  useEffect(
    () =>
      viewportStore.subscribe((now, before) => {
        if (now.width === before.width && now.height === before.height) return;
        const sheet = sheetOf(useEditor.getState());
        const spots = sheet ? takenSpots(sheet) : [];
        const [x, y, zoom] = now.transform;
        const within = (start: number, size: number, room: number) => start >= 0 && start + size * zoom <= room;
        const showsAll = ({ width, height }: typeof now) =>
          spots.every((at) => within(x + at.x * zoom, BOX.width, width) && within(y + at.y * zoom, BOX.height, height));
        if (showsAll(before) && (!showsAll(now) || zoom < FIT.maxZoom)) void fitView(FIT);
      }),
    [viewportStore, fitView],
  );
}

export function focusCanvas(): void {
  document.querySelector<HTMLElement>('.canvas')?.focus();
}
