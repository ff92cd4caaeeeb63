// The pad's one reply carries the news for every live part of the page, each in a named feed.
// One message that is shared out here costs far less than one element apiece.

const feeds = (globalThis.recognizerFeeds ??= { latest: {}, followers: new Map() });

function publish(news) {
  feeds.latest = news;
  for (const { name, show } of feeds.followers.values()) if (name in news) show(news[name]);
}

// Show `value`, or with none, whatever the named feed brings. Returns the way to stop.
function follow(element, name, value, show) {
  const stop = () => feeds.followers.delete(element);
  if (value === null) feeds.followers.set(element, { name, show });
  else stop();
  value ??= feeds.latest[name];
  if (value !== undefined) show(value);
  return stop;
}

