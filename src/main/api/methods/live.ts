export const liveMethods = {}
