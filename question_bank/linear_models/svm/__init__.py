"""Support vector machines with hard and soft margins, and their duals."""
