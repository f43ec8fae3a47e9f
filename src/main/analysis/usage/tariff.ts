import { findModel, type Tariff } from '../../../shared/models.ts'

export function tariffOf(
  model: string,
  { fast = false, us = false }: { fast?: boolean; us?: boolean },
  context: number,
): Tariff {
  const known = findModel(model)
  return { model: known?.id ?? model, fast, us, long: context > (known?.longContext?.above ?? Infinity) }
}
