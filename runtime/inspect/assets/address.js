// The address holds what is being looked at, so that links and the back button work.

export const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const link = (args) => "#" + new URLSearchParams(Object.entries(args).filter(([, v]) => v !== undefined && v !== ""));

// listing is the part of the address that decides what a view lists: all but the subject of its panel.
export const listing = () => link({ ...place(), entity: undefined, system: undefined });
