export const careMethods = {}
