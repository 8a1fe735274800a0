psubscribe:
  summary: Listens to every channel that matches a pattern.
  about: Each published message is compared with every pattern, so many patterns slow `PUBLISH` down.
  returns: A confirmation for each pattern, then messages as they come.
  example:
    - PSUBSCRIBE news.*
publish:
  summary: Sends a message to whoever is listening to a channel.
  about: 'Nothing is stored: a client that is not listening at that moment never gets it. A stream keeps messages.'
  returns: How many subscriptions received it.
  example:
    - PUBLISH news hello
pubsub:
  summary: Looks at channels and their listeners.
pubsub|channels:
  summary: Lists the channels that have listeners.
  about: Listeners to patterns do not count.
  returns: The channels.
  example:
    - PUBSUB CHANNELS news*
pubsub|help:
  summary: Lists the subcommands of PUBSUB.
pubsub|numpat:
  summary: Counts the different patterns that clients listen to.
  returns: The count.
  example:
    - PUBSUB NUMPAT
pubsub|numsub:
  summary: Counts the listeners of channels.
  returns: Channels and counts in turn.
  example:
    - PUBSUB NUMSUB news
pubsub|shardchannels:
  summary: Lists the shard channels that have listeners.
  returns: The channels.
  example:
    - PUBSUB SHARDCHANNELS
pubsub|shardnumsub:
  summary: Counts the listeners of shard channels.
  returns: Channels and counts in turn.
  example:
    - PUBSUB SHARDNUMSUB news
punsubscribe:
  summary: Stops listening to some patterns, or to all.
  returns: A confirmation for each pattern.
  example:
    - PUNSUBSCRIBE news.*
spublish:
  summary: Sends a message to a shard channel.
  about: In a cluster it reaches only the servers that own the channel's slot. Shard channels are apart from ordinary ones.
  returns: How many clients received it.
  example:
    - SPUBLISH news hello
ssubscribe:
  summary: Listens to shard channels.
  returns: A confirmation for each channel, then messages as they come.
  example:
    - SSUBSCRIBE news
subscribe:
  summary: Listens to channels.
  about: Only messages published from now on arrive. Over RESP2 the connection can then do little but subscribe and unsubscribe, so publish from another client.
  returns: A confirmation for each channel, then messages as they come.
  example:
    - SUBSCRIBE news
sunsubscribe:
  summary: Stops listening to some shard channels, or to all.
  returns: A confirmation for each channel.
  example:
    - SUNSUBSCRIBE news
unsubscribe:
  summary: Stops listening to some channels, or to all.
  returns: A confirmation for each channel.
  example:
    - SUBSCRIBE news
    - UNSUBSCRIBE news
