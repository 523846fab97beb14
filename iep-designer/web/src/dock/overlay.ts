import { useEffect } from 'react';
import { operatorId } from '../model/diagram';
import { sameName } from '../model/names';
import { NO_OVERLAY, useOverlay, type Figures, type Overlay } from '../state/workbench';

/** Writes on the canvas for as long as the calling tab shows. */
export function useShownOnCanvas(overlay: Overlay): void {
  useEffect(() => useOverlay.setState(overlay), [overlay]);
  useEffect(() => () => useOverlay.setState(NO_OVERLAY), []);
}

export function figuresOf(operators: Record<string, Figures> = {}): Map<string, Figures> {
  return new Map(Object.entries(operators).map(([name, { count, held }]) => [operatorId(name), { count, held }]));
}

export function entryFor<T>(operators: Record<string, T>, name: string | null): T | undefined {
  return Object.entries(operators).find(([other]) => sameName(other, name ?? ''))?.[1];
}
