/** The value of the field or list that an event came from. */
export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value
