// Numbers as people read them.

/** What may happen never shows as 0%, and what may not never as 100%. */
export function percent(chance: number): string {
  const CERTAIN = 1 - 1e-12;
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance >= 0.9995 && chance < CERTAIN) return ">99.9%";
  return chance.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

export function figure(value: number): string {
  const isTiny = value !== 0 && Math.abs(value) < 0.005;
  return value.toLocaleString("en", isTiny ? { maximumSignificantDigits: 1 } : { maximumFractionDigits: 2 });
}
