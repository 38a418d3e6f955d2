/** The shape to cut four times for a pyramid, and the sheets of paper that it is printed on. All in millimetres. */

export interface Ends {
  wide: number;
  narrow: number;
}

/** The ends of a pyramid that suits a screen: it spans the short side, and its small end is a tenth of that. */
export function endsFor(diagonalInches: number, aspect: number): Ends {
  const shortSide = (25.4 * diagonalInches) / Math.hypot(Math.max(aspect, 1 / aspect), 1);
  return { wide: Math.floor(shortSide), narrow: Math.round(shortSide / 10) };
}

export const PRESETS = {
  phone: endsFor(6.1, 19.5 / 9),
  tablet: endsFor(10.9, 4 / 3),
  // The published 24-inch rig (docs/hologram.md): faces 28.6 cm wide and 20.2 cm high, which come to a point.
  monitor: { wide: 286, narrow: 0 },
} satisfies Record<string, Ends>;

/** The height of the flat piece, such that it leans at 45 degrees. */
export function slantOf({ wide, narrow }: Ends): number {
  return (wide - narrow) / Math.SQRT2;
}

/** What fits on both A4 and Letter paper with margins, below the ruler. */
export const SHEET = { width: 180, height: 215 };
const MARGIN = 4;

/** The corner of each sheet, on a drawing whose origin is the piece's top left corner. */
export function sheetsFor(ends: Ends): { x: number; y: number; row: number; column: number }[] {
  const count = (length: number, each: number) => Array.from({ length: Math.ceil((length + 2 * MARGIN) / each) });
  return count(slantOf(ends), SHEET.height).flatMap((_, row) =>
    count(ends.wide, SHEET.width).map((_, column) => ({
      x: column * SHEET.width - MARGIN,
      y: row * SHEET.height - MARGIN,
      row,
      column,
    })),
  );
}
