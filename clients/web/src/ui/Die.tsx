/** The pips of each face, as places in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die, sized by the text around it. A face above six shows its number. */
export function Die({ face }: { face: number }) {
  return (
    <svg
      viewBox="0 0 40 40"
      width="2em"
      height="2em"
      role="img"
      aria-label={String(face)}
      fill="var(--night)"
    >
      <rect x="2" y="2" width="36" height="36" rx="7" fill="var(--cream)" stroke="var(--night)" />
      {PIPS[face - 1]?.map((pip) => (
        <circle key={pip} cx={11 + 9 * (pip % 3)} cy={11 + 9 * Math.floor(pip / 3)} r="3.5" />
      )) ?? (
        <text x="20" y="27" font-size="20" text-anchor="middle">
          {face}
        </text>
      )}
    </svg>
  );
}
