// Holds the arithmetic that the language lacks.

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const mean = (values: number[]) => sum(values) / values.length;
