import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui";

const moveLabels = () => ({ up: (name: string) => t`Move ${name} up`, down: (name: string) => t`Move ${name} down` });

interface Props<T> {
  items: T[];
  nameOf: (item: T) => string;
  onOrder: (ids: string[]) => Promise<boolean>;
  children: (item: T) => ComponentChildren;
}

/** A list whose rows move by dragging, or by their buttons. It shows a move at once, and takes a failed one back. */
export function Reorderable<T extends { id: string }>({ items, nameOf, onOrder, children }: Props<T>) {
  const [wanted, setWanted] = useState<string[] | null>(null);
  const [said, setSaid] = useState("");
  const dragged = useRef<number | null>(null);
  const focused = useRef<HTMLElement | null>(null);
  const given = items.map(({ id }) => id);
  const pending = wanted?.toSorted().join() === given.toSorted().join() && wanted?.join() !== given.join();
  const shown = wanted && pending ? items.toSorted((a, b) => wanted.indexOf(a.id) - wanted.indexOf(b.id)) : items;
  useLayoutEffect(() => {
    if (!pending) setWanted(null);
    focused.current?.focus(); // a row that moves loses the focus
    focused.current = null;
  });

  const move = async (from: number, to: number) => {
    if (from === to || !shown[to]) return;
    const ids = shown
      .toSpliced(from, 1)
      .toSpliced(to, 0, shown[from])
      .map(({ id }) => id);
    focused.current = document.activeElement as HTMLElement | null;
    setWanted(ids);
    setSaid(t`${{ name: nameOf(shown[from]) }} is now number ${{ place: to + 1 }}.`);
    if (!(await onOrder(ids))) setWanted(null);
  };
  return (
    <>
      <ol class="plain item-rows">
        {shown.map((item, index) => (
          <li
            key={item.id}
            draggable={shown.length > 1}
            onDragStart={() => {
              dragged.current = index;
            }}
            onDragEnd={() => {
              dragged.current = null;
            }}
            onDragOver={(event) => dragged.current !== null && event.preventDefault()}
            onDrop={(event) => {
              event.preventDefault();
              move(dragged.current ?? index, index);
            }}
          >
            {children(item)}
            {shown.length > 1 && (
              <div class="item-moves">
                {(["up", "down"] as const).map((way) => {
                  const to = index + (way === "up" ? -1 : 1);
                  const look = { "aria-label": moveLabels()[way](nameOf(item)), "aria-disabled": !shown[to] };
                  return <Button key={way} small kind="quiet" icon={way} {...look} onClick={() => move(index, to)} />;
                })}
              </div>
            )}
          </li>
        ))}
      </ol>
      <p class="visually-hidden" aria-live="polite">
        {said}
      </p>
    </>
  );
}
