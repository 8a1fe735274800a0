asking:
  summary: Lets the next command use a slot that is still moving to this server.
cluster:
  summary: Looks at a cluster and manages it.
cluster|addslots:
  summary: Gives slots to this node.
cluster|addslotsrange:
  summary: Gives ranges of slots to this node.
cluster|bumpepoch:
  summary: Raises this node's configuration epoch, so that its view wins.
cluster|count-failure-reports:
  summary: Counts the nodes that say another is down.
cluster|countkeysinslot:
  summary: Counts this node's keys in a slot.
cluster|delslots:
  summary: Makes this node forget who owns some slots.
cluster|delslotsrange:
  summary: Makes this node forget who owns ranges of slots.
cluster|failover:
  summary: Makes this replica take over from its primary.
cluster|flushslots:
  summary: Makes this empty node give up all its slots.
cluster|forget:
  summary: Drops a node from those that this one knows.
cluster|getkeysinslot:
  summary: Lists this node's keys in a slot.
cluster|help:
  summary: Lists the subcommands of CLUSTER.
cluster|info:
  summary: Reports the health of the cluster.
cluster|keyslot:
  summary: Tells which of the 16,384 slots a key belongs to.
cluster|links:
  summary: Describes this node's connections to the others.
cluster|meet:
  summary: Introduces another node to the cluster.
cluster|migration:
  summary: Starts, cancels or shows a move of whole slots to this node.
cluster|myid:
  summary: Gives this node's id.
cluster|myshardid:
  summary: Gives the id of this node's shard.
cluster|nodes:
  summary: Describes every node, as this one sees it.
cluster|replicas:
  summary: Lists the replicas of a primary.
cluster|replicate:
  summary: Makes this node a replica of another.
cluster|reset:
  summary: Makes this node forget its cluster.
cluster|saveconfig:
  summary: Writes this node's view of the cluster to disk.
cluster|set-config-epoch:
  summary: Gives a new node its first configuration epoch.
cluster|setslot:
  summary: Marks a slot as moving, or names its owner.
cluster|shards:
  summary: Describes each shard's slots and nodes.
cluster|slaves:
  summary: Lists the replicas of a primary; the old name of CLUSTER REPLICAS.
cluster|slot-stats:
  summary: Shows how much each slot is used.
cluster|slots:
  summary: Lists which nodes serve each range of slots.
cluster|syncslots:
  summary: Carries a move of slots between two nodes; nodes send it.
readonly:
  summary: Lets this connection read from a cluster replica.
readwrite:
  summary: Sends this connection's reads back to the primary.
