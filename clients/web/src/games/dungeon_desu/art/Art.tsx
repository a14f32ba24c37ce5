import { useMemo } from "#tools";
import type { Drawing } from "./pen";
import { dieArt } from "./pieces";

/** A drawing inside an `<svg>`, with its top-left corner at `x`, `y`. */
export function Sprite({
  of,
  x = 0,
  y = 0,
  size = 40,
}: {
  of: Drawing;
  x?: number;
  y?: number;
  size?: number;
}) {
  const paths = useMemo(
    () =>
      of.map(({ d, fill, stroke, width, mirrored, picture }) =>
        picture ? (
          <image key="picture" href={picture} width="40" height="40" />
        ) : (
          [undefined, ...(mirrored ? ["matrix(-1 0 0 1 40 0)"] : [])].map((flip) => (
            <path key={flip} d={d} fill={fill} stroke={stroke} stroke-width={width} transform={flip} />
          ))
        ),
      ),
    [of],
  );
  return (
    <g class="dd-ink" transform={`translate(${x} ${y}) scale(${size / 40})`}>
      {paths}
    </g>
  );
}

/** A drawing among words, which say what it is. */
export function Art({ of, class: look = "" }: { of: Drawing; class?: string }) {
  return (
    <svg class={`dd-art ${look}`} viewBox="0 0 40 40" aria-hidden="true">
      <Sprite of={of} />
    </svg>
  );
}

export function Dice({ faces }: { faces: readonly number[] }) {
  return (
    <span class="dd-dice" role="img" aria-label={faces.join(", ")}>
      {faces.map((face, index) => (
        <Art key={index} of={dieArt(face)} />
      ))}
    </span>
  );
}
